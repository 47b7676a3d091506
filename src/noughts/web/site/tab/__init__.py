"""What runs in a browser's worker, on Pyodide. `tab.Tab` takes the server's place."""
