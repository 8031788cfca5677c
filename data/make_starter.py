"""Write starter.jsonl, the simulated letters that the lab starts from. Run it after changing the simulator."""

from pathlib import Path

from lettersgda.ink.simulator import SIMULATED_LETTERS, simulate

PER_LETTER = 160

if __name__ == "__main__":
    # One drawing of each letter from each writer gives the most ways of writing for the file's size.
    letters = simulate(SIMULATED_LETTERS, PER_LETTER, seed=1, per_writer=1)
    letters.save(Path(__file__).with_name("starter.jsonl"))
