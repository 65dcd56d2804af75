"""Made-up data: Gaussian blobs, and the shapes that are built from them."""
