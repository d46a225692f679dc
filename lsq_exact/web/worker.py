import lsq_exact.pages.lesson, lsq_exact.course.loading, lsq_exact.variants.making, lsq_exact.pages.solution.pages,lsq_exact.tables.columns, pickle
