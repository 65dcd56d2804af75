"""How a training run ended, and why; and the properties of any loss, measured numerically."""
