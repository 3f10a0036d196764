"""The views beside the canvas. Each is a picture of the session; `catalogue.py` lists them."""
