"""The parts of reading pasted results: names, sentences and spreadsheet rows."""
