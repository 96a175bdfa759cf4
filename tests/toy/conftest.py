from tests.toy.listing import coin

__all__ = ["coin"]
