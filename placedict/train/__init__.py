"""Training. The only part of placedict that needs torch."""
