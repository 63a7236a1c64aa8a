"""Bot scripts: their vocabulary, and files and names turned into `Bot` descriptions. Nothing here is compiled."""
