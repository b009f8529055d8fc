"""Stage 5: put results into words and pictures, and print them."""
