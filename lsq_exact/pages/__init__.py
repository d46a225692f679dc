"""What a solution, key, worksheet or lesson screen says, as documents."""
