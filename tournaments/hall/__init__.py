"""What the hall reads: each player's next seat, the projector with its ceremony, and paper."""
