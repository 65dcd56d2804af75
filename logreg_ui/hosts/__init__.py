"""What draws a Screen and sends requests. Only a host imports its framework."""
