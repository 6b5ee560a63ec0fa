"""What runs inside the subject's own processes, so that scripts get far and say where they are."""
