"""What this plugin registers with the kernel."""
