"""What can be worked out about points and runs. All results are numbers; `core.text` words them."""
