# From this folder: conda env create -f environment.yml, then conda activate yahtzee
name: yahtzee
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - beautifulsoup4>=4.13
  - filelock>=3.24
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - linkify-it-py>=2
  - markdown-it-py>=3
  - mdit-py-plugins>=0.4.2
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numba>=0.61,<0.69
  - numpy>=2.0
  - openpyxl>=3.1.3,<3.2
  - pandas>=2.2
  - platformdirs>=4
  - plotly>=6
  - pygments>=2.17
  - pyserial>=3.5
  - python-dateutil>=2.8
  - rich>=13
  - scipy>=1.15
  - sympy>=1.13
  - tqdm>=4.66
  - typer>=0.16
  - pip
  - pip:
      - --editable .
