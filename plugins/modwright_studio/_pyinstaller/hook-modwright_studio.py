"""A frozen game goes without the web server, unless it imports that itself."""

excludedimports = ["flask", "werkzeug"]
