"""Guiyang catch-the-chicken mahjong (贵阳捉鸡麻将)."""
