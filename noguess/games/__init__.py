"""Games that the service holds, so that the player never sees the mines. See docs/games.md."""
