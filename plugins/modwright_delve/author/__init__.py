"""What this plugin gives the author's tools: scenario actions and expectations, and its part of `new`."""
