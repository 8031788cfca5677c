# From this folder: conda env create -f environment.yml, conda activate lettersgda, lettersgda
name: lettersgda
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.12
  - filelock>=3.15
  - filetype>=1.2
  - ipycanvas>=0.14.3,<0.15
  - ipython>=8.12
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10
  - msgspec>=0.19
  - numpy>=2.0
  - pillow>=11.0
  - pillow-heif>=1.0
  - psutil>=5.9
  - python-calamine>=0.6
  - scikit-learn>=1.6
  - scipy>=1.13
  - sympy>=1.13
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - traitlets>=5.9
  - pip
  - pip:
      - --editable .
