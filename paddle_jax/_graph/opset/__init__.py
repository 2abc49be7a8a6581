"""What a graph is, and the signatures of its ops."""
