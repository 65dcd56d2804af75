"""The exact versions that a site is made of."""

PYODIDE, KATEX, PLOTLY = "pyodide", "katex", "plotly.js-gl3d-dist-min"
FONT = "@fontsource-variable/source-sans-3"
NPM = {PYODIDE: "314.0.8", KATEX: "0.19.5", PLOTLY: "4.1.1", FONT: "5.3.2"}
#: Plotly's script includes D3 without its notices, so these are fetched for their licences.
NPM |= {"@plotly/d3": "3.8.2", "d3-format": "1.4.5", "d3-interpolate": "3.0.1"}

#: These follow from Pyodide's version: see its pyodide-lock.json and package.json.
PYTHON, PLATFORM, OLDEST_NODE = "3.14", "pyemscripten_2026_0_wasm32", 18

#: Named as in a wheel's file name.
WHEELS = {
    "numpy": "2.6.0",
    "attrs": "26.1.0",
    "cattrs": "26.2.1",
    "typing_extensions": "4.16.0",
    "markdown_it_py": "4.4.0",
    "mdit_py_plugins": "0.8.0",
    "mdurl": "0.1.2",
    "chardet": "7.8.0",
    "openpyxl": "3.1.5",
    "et_xmlfile": "2.0.0",
    "defusedxml": "0.7.1",
    "segno": "1.6.6",
}
