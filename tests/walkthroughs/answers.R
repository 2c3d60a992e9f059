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

#MORE
joined <- function(items, gap = ", ") paste(items, collapse = gap)
object <- function(items, write, gap = ", ") {
  paste0("{", joined(sprintf('"%s": %s', names(items), sapply(items, write)), gap), "}")
}
numbers <- function(values) paste0("[", joined(sprintf("%.12g", values)), "]")
texts <- function(values) paste0("[", joined(sprintf('"%s"', values)), "]")
cat('{"answers":\n', object(answers, function(a) object(a, numbers), ",\n  "), ',\n"phrases":\n',
    object(phrases, texts, ",\n  "), "}\n", sep = "")
