"""What the page shows, as HTML. This runs in the browser, and at build time for first screens."""
