# Conversion between the worker's tables and data frames, matrices and sparse matrices.

row_id_column <- "(row id)"

is_table <- function(value) length(dim(value)) == 2

# The text by which the worker knows a label or an option's value.
format_values <- function(values) {
  if (is.logical(values)) {
    tolower(values)
  } else if (inherits(values, "POSIXt")) {
    format(values, "%Y-%m-%dT%H:%M:%OS3")
  } else {
    as.character(values)
  }
}

encode_table <- function(data) {
  row_ids <- if (is.data.frame(data)) attr(data, "row.names") else rownames(data)
  if (inherits(data, "sparseMatrix")) {
    names <- colnames(data) %||% paste0("V", seq_len(ncol(data)))
    columns <- encode_sparse_columns(data)
  } else {
    data <- as.data.frame(if (is.data.frame(data)) data else as.matrix(data))
    names <- names(data)
    columns <- unname(Map(encode_column, data, names))
  }
  if (is.character(row_ids)) {
    names <- c(row_id_column, names)
    columns <- c(list(encode_column(row_ids)), columns)
  }
  list(names = names, columns = columns)
}

encode_sparse_columns <- function(data) {
  data <- Reduce(methods::as, c("dMatrix", "generalMatrix", "CsparseMatrix"), data)
  lapply(seq_len(ncol(data)), function(index) {
    entries <- seq.int(data@p[[index]] + 1, length.out = data@p[[index + 1]] - data@p[[index]])
    list(size = nrow(data), rows = data@i[entries], values = data@x[entries])
  })
}

encode_column <- function(column, name) {
  if (inherits(column, "haven_labelled")) {
    return(encode_labeled_column(column))
  }
  if ((is.list(column) && !inherits(column, "POSIXlt")) || NCOL(column) != 1) {
    raise_input_error("The column '", name, "' is a list or a matrix; split it into vectors.")
  }
  if (is.factor(column)) {
    encode_labels(if (is.ordered(column)) "ordered" else "factor", levels(column), column)
  } else if (is.numeric(column) || inherits(column, "difftime")) {
    list(values = as.double(column))
  } else {
    labels <- format_values(column)
    levels <- unique(labels)
    encode_labels("text", levels, match(labels, levels))
  }
}

# The worker reads an empty level as missing.
encode_labels <- function(type, levels, indexes) {
  codes <- as.integer(indexes) - 1L
  list(
    type = type,
    levels = replace(levels, is.na(levels), ""),
    codes = replace(codes, is.na(codes), -1L)
  )
}

# Applies SPSS's user-defined missing values. The worker applies the labels as it does in a file.
encode_labeled_column <- function(column) {
  is_missing <- function(values) {
    range <- attr(column, "na_range")
    in_range <- if (is.null(range)) FALSE else values >= range[[1]] & values <= range[[2]]
    is.na(values) | values %in% attr(column, "na_values") | in_range
  }
  values <- as.vector(unclass(column))
  values[is_missing(values)] <- NA
  labels <- attr(column, "labels", exact = TRUE)
  labels <- labels[!is_missing(labels)]
  if (is.character(values)) {
    indexes <- match(values, labels)
    values[!is.na(indexes)] <- names(labels)[indexes[!is.na(indexes)]]
    return(encode_column(values))
  }
  list(
    values = as.double(values),
    labeled_values = as.double(labels),
    labels = as.character(names(labels))
  )
}

decode_table <- function(table) {
  data <- list2DF(stats::setNames(lapply(table$columns, decode_column), table$names))
  row_ids <- data[[row_id_column]]
  if (!is.null(row_ids) && !anyNA(row_ids) && !anyDuplicated(row_ids)) {
    data[[row_id_column]] <- NULL
    rownames(data) <- row_ids
  }
  data
}

decode_column <- function(column) {
  if (column$type == "number") {
    return(replace(column$values, is.nan(column$values), NA))
  }
  levels <- if (column$type == "boolean") column$levels == "true" else column$levels
  levels[replace(column$codes + 1L, column$codes < 0, NA)]
}

# Each column's type, without its values.
get_prototypes <- function(data) {
  if (!is.data.frame(data)) {
    return(list())
  }
  lapply(data, function(column) {
    if (inherits(column, "haven_labelled")) {
      factor(levels = unique(names(sort(attr(column, "labels", exact = TRUE)))))
    } else {
      column[0]
    }
  })
}

# Drops the factors that the text of a model does not name, since their levels may be people's ids.
drop_unmodeled_factors <- function(prototypes, model) {
  is_modeled <- function(name) {
    quoted <- paste0('"', gsub('(["\\\\])', "\\\\\\1", enc2utf8(name)), '"')
    any(grepl(paste0(": ", quoted), model, fixed = TRUE))
  }
  factor_names <- names(Filter(is.factor, prototypes))
  prototypes[!names(prototypes) %in% Filter(Negate(is_modeled), factor_names)]
}

# Gives each column the type that the user's column of that name had.
restore_types <- function(data, prototypes) {
  for (name in intersect(names(data), names(prototypes))) {
    data[[name]] <- restore_type(data[[name]], prototypes[[name]])
  }
  data
}

restore_type <- function(column, prototype) {
  if (is.double(column)) {
    return(restore_numbers(column, prototype))
  }
  labels <- format_values(column)
  if (is.factor(prototype) && all(labels %in% c(levels(prototype), NA))) {
    factor(labels, levels(prototype), ordered = is.ordered(prototype))
  } else if (inherits(prototype, "Date")) {
    as.Date(labels)
  } else if (inherits(prototype, "POSIXt")) {
    as.POSIXct(labels, tz = attr(prototype, "tzone")[1] %||% "", format = "%Y-%m-%dT%H:%M:%OS")
  } else if (is.character(prototype)) {
    labels
  } else {
    convert_numerals(column)
  }
}

# A column without values crosses as numbers, whatever its type.
restore_numbers <- function(column, prototype) {
  if (all(is.na(column))) {
    return(prototype[rep(NA_integer_, length(column))])
  }
  is_integer <- identical(class(prototype), "integer") &&
    all(column %% 1 == 0 & abs(column) <= .Machine$integer.max, na.rm = TRUE)
  if (is_integer) as.integer(column) else column
}

# Converts labels such as 0 and 1 to numbers, if all are numerals.
convert_numerals <- function(column) {
  numbers <- if (is.character(column)) {
    utils::type.convert(column, na.strings = character(), as.is = TRUE)
  }
  if (is.numeric(numbers)) numbers else column
}
