"""Operations on pictures and boxes, in numpy alone."""
