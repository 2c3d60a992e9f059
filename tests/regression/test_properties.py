"""Identities that any least-squares fit must satisfy."""

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

import scratchstats as ss
from tests.regression.reference import ROUTES, agree, digits, exact_fit, typed

FULL = "y ~ x + a + b"
tenths = st.integers(-500, 500).map(lambda i: i / 10)
pairs = st.lists(st.tuples(tenths, tenths), min_size=3, max_size=12).map(np.transpose)
lines = pairs.filter(lambda xy: np.ptp(xy, axis=1).all() and ss.line(*xy).r_squared < 1 - 1e-6)
factors = st.sampled_from([-1000, -2.5, 0.001, 3])


@st.composite
def tables(draw, sizes=(7, 12, 30, 400)):
    """Correlated columns to two decimals, on either side of the size that is taken as typed."""
    rng, n = np.random.default_rng(draw(st.integers(0, 10**6))), draw(st.sampled_from(sizes))
    columns = rng.normal(size=(4, 4)) @ rng.normal(size=(4, n)) * 10 + rng.normal(size=(4, 1)) * 50
    return ss.Table(dict(zip("yxab", columns.round(2))))


def results(fit):
    """Return a fit's main numbers, and a prediction from it."""
    new = fit.predict(fit.model.head(2), "prediction").data().values()
    sizes = [fit.sigma, fit.r_squared, fit.adj_r_squared, fit.f_statistic, fit.aic]
    return np.hstack([*fit.coef.values(), *fit.se.values(), *sizes, fit.residuals, *new])


def same(ours, theirs):
    agree(ours, theirs, rel=1e-8, margin=1e-9)


@given(lines)
def test_the_routes_agree_traced_or_not(xy):
    expected = results(ss.line(*xy, "matrix"))
    for route in ROUTES:
        same(results(ss.line(*xy, route)), expected)
        with ss.trace():
            same(results(ss.line(*xy, route)), expected)


@given(tables(), st.sampled_from([FULL, "y ~ x", "y ~ 0 + x * a", "y ~ poly(x, 2) + I(a > b)"]))
def test_a_traced_model_agrees_with_an_untraced_one(data, formula):
    assume(0 < (data["a"] > data["b"]).sum() < len(data))
    untraced = ss.lm(formula, data)
    with ss.trace():
        traced = ss.lm(formula, data)
        found = results(traced), traced.anova()["sum_sq"], ss.leverage(traced)
    for ours, theirs in zip(
        found, (results(untraced), untraced.anova()["sum_sq"], ss.leverage(untraced))
    ):
        same(ours, theirs)


@given(lines)
def test_the_line_is_tied_to_r(xy):
    x, y = xy
    fit, r = ss.line(x, y), ss.pearson(x, y)
    same([fit.r_squared, fit.coef["x"] * ss.line(y, x).coef["x"]], [r**2, r**2])
    same([fit.f_statistic, fit.f_pvalue], [fit.t["x"] ** 2, fit.pvalue["x"]])
    same(fit.t["x"], ss.cor_test(x, y).statistic)
    same(fit.predict(x.mean())["fit"], [y.mean()])
    same(ss.leverage(fit), 1 / len(x) + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2))


@given(lines, factors, factors, tenths, st.randoms(use_true_random=False))
def test_the_line_follows_shifts_and_scalings_and_ignores_row_order(xy, a, b, shift, random):
    (x, y), order = xy, random.sample(range(xy.shape[1]), xy.shape[1])
    fit, moved = ss.line(x, y), ss.line(a * x[order] + shift, b * y[order] - shift)
    same([moved.coef["x"] * a / b, moved.sigma / abs(b)], [fit.coef["x"], fit.sigma])
    agree(moved.residuals / b, fit.residuals[order], margin=1e-7)


@given(tables(), st.sampled_from([FULL, "y ~ x", "y ~ x * a"]))
def test_the_residuals_are_orthogonal_to_x_and_the_squares_add_up(data, formula):
    fit, y = ss.lm(formula, data), data["y"]
    for column in fit.design.columns:
        assert abs(column @ fit.residuals) <= 1e-12 * np.sqrt((column @ column) * (y @ y))
    total, explained = np.sum((y - y.mean()) ** 2), np.sum((fit.fitted - y.mean()) ** 2)
    same([explained + fit.deviance, fit.anova()["sum_sq"].sum()], [total, total])
    same([fit.r_squared, ss.leverage(fit).sum()], [explained / total, fit.k])


@given(tables())
def test_a_coefficient_is_the_slope_between_residuals_as_frisch_and_waugh_showed(data):
    fit, x_on_rest = ss.lm(FULL, data), ss.lm("x ~ a + b", data)
    partial = ss.line(x_on_rest.residuals, ss.lm("y ~ a + b", data).residuals)
    same([partial.coef["x"], *partial.residuals], [fit.coef["x"], *fit.residuals])
    s_xx, inflation = ss.variance(data["x"]) * (fit.n - 1), 1 / (1 - x_on_rest.r_squared)
    same(fit.se["x"] ** 2, fit.sigma**2 / s_xx * inflation)


@given(tables())
def test_the_partial_f_for_one_term_is_t_squared(data):
    fit = ss.lm(FULL, data)
    test = ss.anova(fit.update("- b"), fit)
    same([test["f"][1], fit.anova()["f"][2]], [fit.t["b"] ** 2] * 2)
    same(ss.anova(fit.update("~ 1"), fit)["f"][1], fit.f_statistic)


@given(tables(), st.integers(0, 6), st.sampled_from([FULL, "y ~ x"]))
def test_leaving_a_row_out_changes_what_its_leverage_says(data, i, formula):
    fit, rest = ss.lm(formula, data), ss.lm(formula, data.take(np.arange(len(data)) != i))
    e, h, refitted = fit.residuals[i], ss.leverage(fit)[i], rest.predict(data)["fit"]
    same([data["y"][i] - refitted[i], rest.deviance], [e / (1 - h), fit.deviance - e**2 / (1 - h)])
    same(ss.cooks_distance(fit)[i], np.sum((fit.fitted - refitted) ** 2) / (fit.k * fit.sigma**2))


@given(tables())
def test_any_way_of_writing_the_same_model_gives_the_same_fit(data):
    first, *others = (
        ss.lm(f"y ~ {terms}", data)
        for terms in (
            "x + I(x^2) + a",
            "scale(a) + poly(x, 2)",
            "poly(x, 2, raw = TRUE) + I(1000 - a)",
            "I(x + a) + I(x - a) + I((x - 7)^2) + a",
        )
    )
    new = {"x": [0, 30], "a": [5, -5]}
    for fit in others:
        same([fit.f_statistic, fit.aic, *fit.fitted], [first.f_statistic, first.aic, *first.fitted])
        same(fit.predict(new, "confidence").data(), first.predict(new, "confidence").data())


@given(tables(), st.sampled_from([0.5, 0.9, 0.999]))
def test_intervals_match_their_tests_and_a_new_point_is_less_sure_than_a_mean(data, level):
    fit = ss.lm(FULL, data)
    for name, (lower, upper) in fit.confint(level).items():
        assert (lower < 0 < upper) == (fit.pvalue[name] > 1 - level)
    mean, new = (fit.predict(None, kind, level) for kind in ("confidence", "prediction"))
    widths = [(side["upper"] - side["fit"]) ** 2 for side in (mean, new)]
    same(widths[0] / widths[1], ss.leverage(fit) / (1 + ss.leverage(fit)))


@given(
    st.lists(st.tuples(tenths, tenths), min_size=9, max_size=15, unique_by=lambda row: row[0]),
    st.sampled_from([(0, 6), (200, 3), (2000, 2), (10**9, 1)]),
)
def test_ill_conditioned_polynomials_agree_with_exact_fractions(rows, shape):
    (offset, degree), (x, y) = shape, np.transpose(rows)
    x = np.round(x + offset, 1)
    coef, se = exact_fit([[v**p for v in typed(x)] for p in range(degree + 1)], typed(y))
    assume(all(se))
    fit = ss.lm(f"y ~ poly(x, {degree}, raw = TRUE)", {"x": x, "y": y})
    assert min(digits(fit.coef.values(), coef), digits(fit.se.values(), se)) >= 14.5


@given(st.integers(1, 10**6), st.sampled_from([0.1, 0.5, 0.7, 0.99]))
def test_a_split_uses_each_row_once(seed, share):
    train, test = ss.train_test_split(ss.datasets.mtcars, share, seed)
    assert sorted([*train.row_names, *test.row_names]) == sorted(ss.datasets.mtcars.row_names)
    assert len(train) == int(32 * share)
