"""Turns an overhead camera's frames into steady readings. No frame is ever stored."""
