"""The application, which composes the features and knows no host.

request → update(state, request) → State → render(state) → Screen → host
"""

from logreg_ui.app import features as features  # importing it registers them
