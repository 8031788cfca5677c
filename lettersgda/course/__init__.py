"""What the lessons teach with: derivations, self-checks, and the checker of students' functions."""
