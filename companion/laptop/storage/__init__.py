"""The data folder: the ports for nights and files, and their recovery from damage."""
