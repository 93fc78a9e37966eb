"""`paddock serve --share`: a public address from a tunnel program that the host has installed."""
