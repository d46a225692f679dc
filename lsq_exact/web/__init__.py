"""The tutor in a browser: `building` makes a site, and `screens` runs inside its page."""
