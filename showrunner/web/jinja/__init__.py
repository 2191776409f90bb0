"""What templates are drawn with. They are Jinja2, since four screens are drawn for every tap."""
