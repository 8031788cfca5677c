"""The pad, the lab and the explorers: thin views over state that runs without a browser."""
