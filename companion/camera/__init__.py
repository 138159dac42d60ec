"""A camera over the mat: frames in, steady readings out. No frame is ever stored."""
