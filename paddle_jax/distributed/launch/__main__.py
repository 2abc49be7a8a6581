from paddle_jax.distributed.launch import launch

if __name__ == "__main__":
    launch()
