"""What a club has besides tournaments: members, homework, messages and the daily contest."""
