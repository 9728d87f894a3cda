"""Read models: disposable tables worked out from the events, and what keeps them current."""
