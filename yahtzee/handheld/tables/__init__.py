"""What should the handheld's lookup tables hold? Read v1_tables.py or v2_table.py first."""
