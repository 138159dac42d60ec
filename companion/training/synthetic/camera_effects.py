"""Imitates a room and a phone: uneven warm light, shadow, glare, blur, noise and JPEG."""

import cv2
import numpy as np

from companion.training.synthetic.random_draws import Rng, between, clouds
from companion.vision.image.boxes import Image


def relit(rng: Rng, image: Image) -> Image:
    height, width = image.shape[:2]
    light = 1 + clouds(rng, 48, 48, 3, 3) * rng.uniform(0, 0.15)
    if rng.random() < 0.3:  # the shadow of the phone or an arm
        light *= 1 - (clouds(rng, 48, 48, 3, 4) * 8 - 3).clip(0, 1) * rng.uniform(0.15, 0.55)
    warmth = rng.normal(0.03, 0.09)
    exposure = rng.uniform(0.35, 0.8) if rng.random() < 0.2 else rng.uniform(0.8, 1.2)
    tint = np.array([1 - warmth, 1, 1 + warmth * 0.6]) * rng.normal(1, 0.02, 3) * exposure
    gain = cv2.resize((light[..., None] * tint).astype(np.float32), (width, height))
    image = cv2.multiply(image, gain, dtype=cv2.CV_8U)
    if rng.random() < 0.25:
        glare = (clouds(rng, 48, 48, 5, 5) - 0.4).clip(0, 1.3) * rng.uniform(0.1, 0.5)
        veil = cv2.resize(np.dstack([glare * 255] * 3).astype(np.uint8), (width, height))
        image = 255 - cv2.multiply(255 - image, 255 - veil, scale=1 / 255)
    return image


def recoloured(rng: Rng, image: Image) -> Image:
    """Shifts hue and saturation, since sets differ in their inks and cameras in their colours."""
    hsv = cv2.cvtColor(image, cv2.COLOR_BGR2HSV)
    hsv[..., 0] = (hsv[..., 0] + round(rng.normal(0, 9)) % 180 * np.int16(1)) % 180
    hsv[..., 1] = cv2.convertScaleAbs(hsv[..., 1], alpha=rng.uniform(0.2, 1.4))
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)


def degraded(rng: Rng, image: Image, blur: float) -> Image:
    """Softens by up to `blur` pixels, then adds a sensor's noise and JPEG's blocks."""
    chance = rng.random()
    if chance < 0.45:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, blur))
    elif chance < 0.55:
        shake = np.zeros((7, 7), np.float32)
        dx, dy = np.round(rng.uniform(-1.5, 1.5, 2) * blur).clip(-3, 3).astype(int).tolist()
        cv2.line(shake, (3 - dx, 3 - dy), (3 + dx, 3 + dy), (1,))
        image = cv2.filter2D(image, -1, shake / shake.sum())
    elif chance < 0.7:  # phones sharpen
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1.5), -0.7, 0)
    if rng.random() < 0.4:
        strength = between(rng, 2, 9)
        noise = rng.integers(-strength, strength + 1, image.shape, np.int16)
        image = (image + noise).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.4:
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, between(rng, 30, 90)])[1]
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image
