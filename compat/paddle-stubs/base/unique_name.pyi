# Written by `python -m tests.api.stubs`.
from paddle.utils.unique_name import generate as _generate
from paddle.utils.unique_name import UniqueNameGenerator as UniqueNameGenerator
from paddle.utils.unique_name import generate as generate
from paddle.utils.unique_name import guard as guard
from paddle.utils.unique_name import switch as switch
generate_with_ignorable_key = _generate
