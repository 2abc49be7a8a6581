"""What a computation is: values, kernels, routines and graphs."""
