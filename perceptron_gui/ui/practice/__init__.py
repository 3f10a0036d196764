"""The Practise page, which takes the place of the plot and the pane."""
