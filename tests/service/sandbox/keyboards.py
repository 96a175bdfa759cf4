from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup


def one_button(text="Go", **action):
    button = InlineKeyboardButton(text=text, **(action or {"callback_data": "go"}))
    return InlineKeyboardMarkup(inline_keyboard=[[button]])
