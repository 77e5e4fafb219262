\name{simstudy}
\alias{simstudy}
\alias{run}
\alias{read}
\alias{plan}
\alias{solve}
\alias{sample}
\alias{test}
\alias{explain}
\title{Power studies and goodness-of-fit tests for random graphs}
\description{
Each function runs the command of its name in the program \command{simstudy}, which must be on the PATH.
Call them as \code{simstudy::run()}: attaching the package would mask \code{sample} and \code{solve}.
}
\usage{
run(design, ...)
read(folder)
plan(design, ...)
solve(design, axis = "n", ...)
sample(design, replicates = 1, ...)
test(network, ...)
explain(network, output = new_path("explained"), ...)
}
\arguments{
\item{design}{A list, a path, or the name of a built-in design. A function may stand for a test or a model.}
\item{network}{An object of igraph or network, a matrix, a data frame of edges, or a path. \code{test} also takes a list of them.}
\item{folder}{A study's folder.}
\item{axis}{The axis to solve for.}
\item{replicates}{How many graphs to draw, or a range such as \code{"11..20"}.}
\item{output}{The folder for the model, the page and the figures. By default it is temporary.}
\item{...}{The command's flags: \code{no_report = TRUE} is \option{--no-report}.}
}
\value{
\code{plan} and \code{solve} return a data frame, and \code{sample} a list of two, \code{edges} and \code{nodes}.
\code{run} and \code{read} return a study, with tables such as \code{summary} and \code{replicates}.
\code{test} and \code{explain} return the program's JSON as a list. These three kinds of result have the paths of their
\code{figures}, which knitr shows.
}
\examples{
if (nzchar(Sys.which("simstudy"))) simstudy::plan("eg-power")[1:3, ]
}
