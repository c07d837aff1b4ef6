"""What a judge does: protocols and club evenings."""
