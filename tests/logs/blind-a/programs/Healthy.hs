-- | These programs have nothing wrong with them.
module Healthy where

import Common
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import qualified Data.IntMap.Strict as IM
import Memory (table)
import Servers (serve)

-- | Two level stages are joined by a bounded queue, and a light one collects.
pipeline :: IO ()
pipeline = do
  raw <- newTBQueueIO 16
  out <- newChan
  _ <- spawn "decode" $ forM_ [1 .. 300] $ \i -> work 2000 i >>= atomically . writeTBQueue raw
  _ <- spawn "encode" . replicateM_ 300 $ atomically (readTBQueue raw) >>= work 2000 >>= writeChan out
  replicateM 300 (readChan out) >>= print . sum

-- | Two halves of a grid meet after every step.
barrier :: IO ()
barrier = do
  [a, b] <- replicateM 2 newEmptyMVar
  let half mine theirs s0 = foldM (\s _ -> work 8000 s >>= putMVar mine >> takeMVar theirs) s0 [1 .. 70 :: Int]
  js <- sequence [spawnWith (forkOn 0) "north" (half a b 1), spawnWith (forkOn 1) "south" (half b a 2)]
  sequence js >>= print

-- | A tree of threads forks and joins.
tree :: IO ()
tree = go (5 :: Int) 1 >>= print
  where go 0 s = work 35000 s
        go d s = sum <$!> together [("", go (d - 1) (2 * s + k)) | k <- [0, 1]]

-- | A cache is loaded once and then only read.
cache :: IO ()
cache = do
  m <- evaluate (table 150000)
  foldM (\s i -> work 40 i >>= \r -> return $! s + m IM.! (r `mod` 150000)) 0 [1 .. 20000] >>= print

-- | A server gets few requests.
quiet :: IO ()
quiet = withTimings $ \ts -> serve 25 40000 (\i -> timed ts i "health" (work 400 i))

-- | Many threads have the same amount to do.
level :: IO ()
level = together [("sim-" ++ show i, work 25000 i) | i <- [1 .. 48]] >>= print . sum

-- | Exports are larger than views, and have their own label.
twoSizes :: IO ()
twoSizes = withTimings $ \ts -> forM_ [1 .. 300] $ \i -> do
  threadDelay 1000
  if i `mod` 12 == 0 then timed ts i "export" (work 12000 i) else timed ts i "view" (work 500 i)

-- | This counts primes in one thread.
primes :: IO ()
primes = print (length (filter prime [2 .. 7000000]))
  where small = 2 : filter prime [3, 5 ..] :: [Int]
        prime n = all (\p -> n `rem` p /= 0) (takeWhile (\p -> p * p <= n) small)
