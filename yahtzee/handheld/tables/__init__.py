"""What should the handheld's lookup tables hold? Read v1.py or v2.py first."""
