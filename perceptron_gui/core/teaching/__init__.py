"""Problems to work by hand."""
