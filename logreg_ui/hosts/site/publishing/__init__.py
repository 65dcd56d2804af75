"""What runs on the lecturer's computer to make a site. None of it is sent to a browser."""
