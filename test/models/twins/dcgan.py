import torch
import torch.nn.functional as F
from torch import nn


class Up(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.body = nn.Sequential(
            nn.BatchNorm2d(inputs),
            nn.ReLU(),
            nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=False),
        )

    def forward(self, x):
        return self.body(x)


class Down(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv2d(inputs, outputs, 4, 2, 1, bias=False),
            nn.BatchNorm2d(outputs),
            nn.LeakyReLU(0.2),
        )

    def forward(self, x):
        return self.body(x)


class Dcgan(nn.Module):
    def __init__(self, latent, width):
        super().__init__()
        self.generator = nn.Sequential(
            nn.ConvTranspose2d(latent, 8 * width, 4, bias=False),
            Up(8 * width, 4 * width),
            Up(4 * width, 2 * width),
            Up(2 * width, width),
            Up(width, 3),
            nn.Tanh(),
        )
        self.discriminator = nn.Sequential(
            nn.Conv2d(3, width, 4, 2, 1, bias=False),
            nn.LeakyReLU(0.2),
            Down(width, 2 * width),
            Down(2 * width, 4 * width),
            Down(4 * width, 8 * width),
            nn.Conv2d(8 * width, 1, 4, bias=False),
        )

    def losses(self, noise, real):
        fake = self.generator(noise)
        scores = self.discriminator(real)
        yes, no = torch.ones_like(scores), torch.zeros_like(scores)
        missed = F.binary_cross_entropy_with_logits(self.discriminator(fake.detach()), no)
        fooled = F.binary_cross_entropy_with_logits(self.discriminator(fake), yes)
        return F.binary_cross_entropy_with_logits(scores, yes) + missed, fooled


def build():
    return Dcgan(7, 2)


def run(model):
    noise = torch.randn(4, 7, 1, 2)
    discriminator, generator = model.losses(noise, torch.randn(4, 3, 64, 80))
    return model.generator(noise)[:, :, ::21, ::26], discriminator + generator
