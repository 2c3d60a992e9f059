# The exercises' answers, and phrases that each walkthrough must print, from base R alone.
# Rscript tests/walkthroughs/answers.R > tests/walkthroughs/answers.json

answers <- list()
phrases <- list()
answer <- function(label, ...) answers[[label]] <<- list(...)
phrase <- function(number, ...) {
  phrases[[as.character(number)]] <<- c(phrases[[as.character(number)]], sprintf(...))
}
S <- function(x, y) cov(x, y) * (length(x) - 1)
rho <- function(x, y) cor(x, y, method = "spearman")
hours <- 2:11
marks <- c(50, 55, 62, 66, 72, 75, 80, 85, 90, 95)

x <- 1:5; y <- c(3, 5, 4, 8, 10)
answer("1a", Sxx = S(x, x), Syy = S(y, y), Sxy = S(x, y), r = cor(x, y))
x <- c(2, 4, 6, 8); y <- c(9, 8, 4, 3)
answer("1b", Sxy = S(x, y), r = cor(x, y))
sxy <- 365 - 40 * 64 / 8
answer("1c", Sxy = sxy, r = sxy / sqrt((250 - 40^2 / 8) * (584 - 64^2 / 8)))
phrase(1, "= %.4f It has no units", cor(hours[1:5], marks[1:5]))
phrase(1, "10 students, r = %.4f", cor(hours, marks))
phrase(1, "versicolor %.3f", with(iris[51:100, ], cor(Petal.Length, Sepal.Width)))

x <- c(12, 15, 11, 18, 14, 20); y <- c(31, 33, 34, 40, 30, 38)
answer("2a", sum_d2 = sum((rank(x) - rank(y))^2), rho = rho(x, y))
x <- c(3, 5, 5, 8, 9, 9); y <- c(1, 4, 3, 6, 5, 8)
answer("2b", rank_x = rank(x), rho = rho(x, y))
phrase(2, "Here that is %.5f", rho(c(80, 85, 85, 70, 90), c(70, 80, 90, 60, 95)))
phrase(2, "(the definition) %.3f", rho(mtcars$cyl, mtcars$mpg))

x <- 1:5; y <- c(1, 2, 3, 4, 40)
answer("3a", rho = rho(x, y), r = cor(x, y))
x <- c(1, 2, 3, 4, 20); y <- c(4, 3, 2, 1, 20)
answer("3b", r = cor(x, y), rho = rho(x, y))
for (trial in list(c(15, 5), c(15, 3), c(15, 1), c(5, 5))) {
  set.seed(1)
  ys <- replicate(2000, exp(1:50 / trial[1]) + rnorm(50, 0, trial[2]))
  rs <- cor(1:50, ys); rhos <- rho(1:50, ys)
  phrase(3, "exp(x/%d) %d %.3f %.3f %.0f%%", trial[1], trial[2], mean(rs), mean(rhos),
         100 * mean(rhos > rs))
}

t_of <- function(r, n) r / sqrt((1 - r^2) / (n - 2))
answer("4a", df = 18, t = t_of(0.5, 20), F = t_of(0.5, 20)^2, t_crit = qt(0.975, 18))
answer("4b", t = t_of(0.5, 8), p = 2 * pt(-t_of(0.5, 8), 6))
test <- cor.test(4:9, c(5, 3, 6, 8, 6, 8))
set.seed(1)
rs <- replicate(10000, { x <- rnorm(6); cor(x, rnorm(6)) })
phrase(4, "That share, %.3f,", mean(abs(rs) >= test$estimate))
phrase(4, "direction: p = %.4f", test$p.value)
phrase(4, "is %.4f again", test$p.value)
phrase(4, "yet %.1f%% of them", 100 * mean(abs(t_of(rs, 6)) > qt(0.975, 4)))

x <- 1:5; y <- c(6, 11, 9, 16, 13); fit <- lm(y ~ x)
answer("5a", Sxx = S(x, x), Sxy = S(x, y), b = coef(fit)[2], a = coef(fit)[1])
answer("5b", e = resid(fit), SSE = deviance(fit), R2 = summary(fit)$r.squared)
small <- lm(dist ~ speed, cars[c(5, 14, 28, 41, 48), ])
stops <- lm(dist ~ speed, cars)
phrase(5, "This line has SSE = %g,", deviance(small))
phrase(5, "dist = %.2f + %.3f", coef(stops)[1], coef(stops)[2])
phrase(5, "the curve %.0f.", predict(lm(dist ~ I(speed^2), cars), list(speed = 70)))

answer("6a", b = 0.6 * 10 / 2, a = 60 - 0.6 * 10 / 2 * 5)
answer("6b", slope_of_x = 0.6 * 2 / 10)
d <- na.omit(data.frame(x = c(1, 2, NA, 4, 5, 8), y = c(3, 6, 4, NA, 7, 12)))
answer("6c", n = nrow(d), sd_x = sd(d$x), sd_y = sd(d$y), r = cor(d)[2], b = coef(lm(y ~ x, d))[2])
for (formula in c("Temp ~ Solar.R", "Solar.R ~ Ozone")) {
  fit <- lm(formula, airquality); d <- fit$model
  phrase(6, "%s %d %.4f %.4f %.4f %.4f", formula, nrow(d), cor(d)[2], sd(d[, 1]), sd(d[, 2]),
         coef(fit)[2])
}
phrase(6, "you get %.3f.", coef(lm(Ozone ~ Solar.R, airquality))[2])

se <- sqrt(160 / 10 / 64); t_star <- qt(0.975, 10); h0 <- 1 / 12 + (9 - 5)^2 / 64
answer("7a", se_b = se, t = 2.5 / se, lower_b = 2.5 - t_star * se, upper_b = 2.5 + t_star * se)
answer("7b", h0 = h0, se_mean = 4 * sqrt(h0), se_prediction = 4 * sqrt(1 + h0))
answer("7c", y_hat = 3 + 2.5 * 9, upper_prediction = 3 + 2.5 * 9 + t_star * 4 * sqrt(1 + h0))
phrase(7, "or %.2f to %.2f", confint(small)[2, 1], confint(small)[2, 2])
limits <- predict(stops, list(speed = 21), interval = "prediction")
phrase(7, "feet %.0f to %.0f feet", limits[2], limits[3])
band <- predict(stops, interval = "confidence")
phrase(7, "Only %d of the 50", sum(band[, 2] <= cars$dist & cars$dist <= band[, 3]))

x1 <- 1:5; x2 <- c(2, 1, 4, 3, 5); b <- coef(lm(c(4, 6, 9, 11, 15) ~ x1 + x2))
answer("8a", S12 = S(x1, x2), b1 = b["x1"], b2 = b["x2"])
answer("8b", y_hat = 37 - 3.9 * 3 - 0.03 * 150)
answer("8c", df = 16, R2 = 1 - 80 / 200, adjR2 = 1 - (80 / 16) / (200 / 19))
b <- coef(lm(c(32, 28, 24, 16, 20) ~ I(1:5) + c(1, 1, 2, 4, 2)))
phrase(8, "= %.3f%s", b, c(". These", " and", ". The fit"))
b <- coef(lm(mpg ~ wt * hp, mtcars))
phrase(8, "slope of weight is %.2f,", b["wt"] + 100 * b["wt:hp"])
set.seed(1)
x <- 1:50; y <- 0.5 * x^2 + 3 * x + rnorm(50, 0, 20)
adjusted <- function(...) summary(lm(...))$adj.r.squared
phrase(8, "%.3f for a line, and %.3f", adjusted(y ~ x), adjusted(y ~ poly(x, 2)))
set.seed(123)
weight <- 100 * cars$speed + rnorm(50, 0, 200)
phrase(8, "to %.2f. This is", coef(summary(lm(dist ~ speed + weight, cars)))[2, 2])

x <- c(1, 2, 3, 6); y <- c(2, 5, 5, 4); fit <- lm(y ~ x)
answer("9a", h = hatvalues(fit))
answer("9b", b = coef(fit)[2], e4 = resid(fit)[4], cooks4 = cooks.distance(fit)[4])
answer("9c", b = coef(lm(y ~ x, subset = 1:3))[2])
phrase(9, "= %.1f As a rule", cooks.distance(lm(c(2, 3, 5, 6, 4) ~ c(1, 2, 3, 4, 10)))[5])
fit <- lm(mpg ~ wt + hp + cyl, mtcars)
phrase(9, "Chrysler Imperial %.2f %.2f %.2f %.2f", resid(fit)[17], hatvalues(fit)[17],
       cooks.distance(fit)[17], coef(update(fit, subset = -17))["wt"])
phrase(9, "%.2f 4 3.00", max(cooks.distance(lm(y3 ~ x3, anscombe))))

dw <- function(fit) sum(diff(resid(fit))^2) / deviance(fit)
fit <- lm(c(4, 3, 8, 7, 12, 11) ~ I(1:6))
answer("10a", b = coef(fit)[2], SSE = deviance(fit), DW = dw(fit))
answer("10b", vif1 = 1 / (1 - cor(mtcars$wt, mtcars$disp)^2))
phrase(10, "= %.3f Independent", dw(lm(c(14, 15, 14, 15, 17, 20, 25, 28) ~ I(1:8))))
phrase(10, "Shapiro-Wilk %.3f %.3f", shapiro.test(resid(stops))$p.value,
       shapiro.test(resid(lm(sqrt(dist) ~ speed, cars)))$p.value)
phrase(10, "= %.2f The overlap", solve(cor(mtcars[c("wt", "hp", "cyl")]))[3, 3])

x <- c(1, 3, 5, 7); fit <- lm(c(4, 7, 13, 16) ~ x)
answer("11a", b = coef(fit)[2], a = coef(fit)[1], s = sigma(fit), y_hat = predict(fit, list(x = 6)))
answer("11b", adjR2 = 1 - (140 / 19) / (800 / 21), F = (660 / 2) / (140 / 19))
answer("11c", R2 = 1 - 120 / 800, adjR2 = 1 - (120 / 15) / (800 / 21))
set.seed(1)
rows <- sample(32, 22)
for (formula in c("mpg ~ wt + hp", "mpg ~ log(wt) + log(hp)")) {
  fit <- lm(formula, mtcars[rows, ])
  misses <- mtcars$mpg[-rows] - predict(fit, mtcars[-rows, ])
  phrase(11, "%s %.3f %.3f", formula, summary(fit)$adj.r.squared, AIC(fit))
  phrase(11, "%s %.2f %.2f %.2f", formula, sqrt(mean(resid(fit)^2)), sqrt(mean(misses^2)),
         mean(abs(misses)))
}

x <- c(2, 4, 5, 7, 12); y <- c(10, 14, 19, 21, 36)
answer("12a", sum_x = sum(x), sum_y = sum(y), Sxx = S(x, x), Syy = S(y, y), Sxy = S(x, y),
       r = cor(x, y))
b <- solve(matrix(c(10, 65, 65, 505), 2), c(730, 5150))
answer("12b", Sxx = 505 - 65^2 / 10, b = b[2], a = b[1])
phrase(12, "a wrong 83.33 %.4f", coef(lm(c(40, 52, 55, 68, 75) ~ c(1, 3, 4, 6, 6)))[1])
phrase(12, "it should be %.1f.", cor.test(hours[1:5], marks[1:5])$statistic)
joined <- function(items, gap = ", ") paste(items, collapse = gap)
object <- function(items, write, gap = ", ") {
  paste0("{", joined(sprintf('"%s": %s', names(items), sapply(items, write)), gap), "}")
}
numbers <- function(values) paste0("[", joined(sprintf("%.12g", values)), "]")
texts <- function(values) paste0("[", joined(sprintf('"%s"', values)), "]")
cat('{"answers":\n', object(answers, function(a) object(a, numbers), ",\n  "), ',\n"phrases":\n',
    object(phrases, texts, ",\n  "), "}\n", sep = "")
