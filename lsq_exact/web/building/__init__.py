"""Making a site: the runtime, the packs that a page downloads, and the forms it is written in."""
