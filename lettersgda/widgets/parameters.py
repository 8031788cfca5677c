"""A Gaussian model's θ, μ and Σ, typeset."""

from lettersgda.models.gda import GDA
from lettersgda.widgets.markup import matrix_latex, text

MOST_FEATURES = 6  # a larger matrix is no longer something to read


def parameters_html(model: GDA) -> str:
    """HTML with LaTeX between dollar signs, for an `HTMLMath` widget."""
    blocks = []
    for k, label in enumerate(model.classes_):
        remark = " (the guard has widened this Σ)" if model.guard else " (this Σ is singular)"
        formulas = [rf"N_k = {model.counts_[k]:g},\quad \theta_k = {model.priors_[k]:.3f}"]
        if model.n_features_in_ <= MOST_FEATURES:
            formulas.append(rf"\mu_k = {matrix_latex(model.means_[k])}")
            formulas.append(rf"\Sigma_k = {matrix_latex(model.exact_covariance(k))}")
            if model.guard and model.guarded_[k]:
                formulas.append(rf"\text{{widened to }} {matrix_latex(model.covariances_[k])}")
        head, *matrices = (f"<span>${formula}$</span>" for formula in formulas)
        blocks.append(
            f'<div class="lg-class"><b>{text(label)}</b> {head}{remark if model.guarded_[k] else ""}'
            f'<div class="lg-matrices">{"".join(matrices)}</div></div>'
        )
    return "".join(blocks)
