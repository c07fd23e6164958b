"""Forms that grow: values, expressions and fields as rows of controls, which the server redraws."""
