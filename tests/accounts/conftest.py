import pytest

PASSWORD = "six oat cakes"


@pytest.fixture
def host(django_user_model):
    return django_user_model.objects.create_superuser("Étoile Rose", password=PASSWORD)


@pytest.fixture
def sign_in(client):
    def attempt(name="Étoile Rose", password=PASSWORD, **request):
        return client.post("/account/sign-in", {"username": name, "password": password}, **request)

    return attempt
